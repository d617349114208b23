"""The table keyed by machine integers behaves as a dict does."""

import random

from tussle.core.plumbing.int_map import IntMap


def test_it_agrees_with_a_dict_as_it_grows():
    dice = random.Random(1)
    keys = [0, -1, -113, 2**63 - 1, -(2**63), *(step << 28 for step in range(200))]
    keys += [dice.randrange(-(2**63), 2**63) for _ in range(500)]
    table, model = IntMap(), {}
    for value in range(2000):
        key = dice.choice(keys)
        assert table.get(key) == model.get(key)
        table.put(key, value)
        model[key] = value
    assert table.size == len(model)
    assert [table.get(key) for key in keys] == [model.get(key) for key in keys]
