"""Hex geometry, against plain trigonometry."""

import math
from itertools import product

from tussle.close_combat.engine.state.hexes import bearing, courses, hex_at, shifts_within


def degrees_apart(a, b):
    return round(abs((a - b + 180) % 360 - 180), 6)


def test_a_bearing_is_the_nearest_direction_and_of_two_the_nearer_to_the_facing():
    for q, r, facing in product(range(-6, 7), range(-6, 7), range(6)):
        angle = math.degrees(math.atan2(r * math.sqrt(3), 2 * q + r)) if q or r else 60 * facing
        _, _, nearest = min(
            (degrees_apart(angle, 60 * way), degrees_apart(60 * facing, 60 * way), way)
            for way in range(6)
        )
        assert bearing(hex_at(3, -2), hex_at(3 + q, r - 2), facing) == nearest


def test_a_course_has_the_hexes_that_it_lists_and_no_others():
    around = [hex_at(q, r) for q, r in product(range(-5, 6), repeat=2)]
    for end in around:
        for course in courses(hex_at(1, -1), end):
            assert set(filter(course.has, around)) == set(course.hexes())


def test_the_hexes_within_a_radius_are_those_so_many_steps_away():
    reached = {(3, -2)}
    for radius in range(5):
        listed = sorted(hex_at(3, -2) + shift for shift in shifts_within(radius))
        assert listed == sorted(hex_at(q, r) for q, r in reached)
        steps = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
        reached |= {(q + east, r + south) for q, r in reached for east, south in steps}
