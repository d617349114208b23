"""The rulings that a GM can reverse."""

from tussle.core.rulings import Setting, Switch

EDITIONS = ("third", "fourth")
SWITCHES = (
    Switch(
        "edition",
        "The edition of the base game that these house rules are played over. Left out, it is"
        " the fourth if most of the fight's sheets are.",
        EDITIONS,
        meanings=(
            "These house rules over the third edition.",
            "These house rules over the fourth edition.",
        ),
        why_default="By default it is the fourth if most of the fight's sheets are, unless"
        " you give a PD or choose how defence is rolled.",
        fixes={"fourth": {"defence_model": "separate"}},
    ),
    Switch(
        "contest_kind",
        "Whether pinning and wresting are Quick Contests or Regular ones.",
        ("quick", "regular"),
    ),
    Switch(
        "defence_model",
        "A defender must match the attacker's margin, with full-skill parries; or the two roll"
        " separately, with the base game's parries.",
        ("contest", "separate"),
        meanings=(
            "Attack and defence are one contest: the defender must match the attacker's margin.",
            "Attack and defence are rolled separately, as in the base game.",
        ),
    ),
    Switch(
        "weight_cap",
        "The most that weight can add to a struggle on the ground.",
        ("none",),
        range(1001),
    ),
    Switch(
        "shield_hinders",
        "After the first turn in close combat, a shield's PD comes off attacks and DX rolls.",
        (True, False),
    ),
    Switch("long_gun_net", "The net modifier of a long gun or crossbow in close combat.", (-2, -4)),
    Switch(
        "knuckles",
        "What brass knuckles and gauntlets add to a punch: 1 (2 if spiked), or a flat 2.",
        (1, 2),
    ),
    Switch(
        "standing_weapons",
        "Short and ranged weapons escape the close-combat penalty while both fighters stand.",
        (True, False),
    ),
    Switch(
        "pin_interval",
        "Seconds between tries at breaking a pin. The first try is at once, unless `delayed`,"
        " when it too waits 10 seconds.",
        (10, "delayed"),
        range(1, 1001),
    ),
    Switch("reversal", "A reversal doubles the rows for the foe's hold.", (True, False)),
    Switch(
        "slam_mass", "In a slam, the lighter fighter loses what the heavier gains.", (False, True)
    ),
    Switch(
        "knockback_cap",
        "A slam's knockback is at most half the yards that the slammer runs in a second.",
        (False, True),
    ),
    Switch("spear_dodge", "A spear tackle can be dodged.", (True, False)),
    Switch(
        "meets_entry",
        "A fighter meets the blows of a foe who steps into his hex that turn with every defence"
        " that he had at reach.",
        (True, False),
    ),
    Switch(
        "knockout",
        "A blow to the head, vitals or groin calls for the knockout roll only if it costs a tenth"
        " of the victim's hit points; or on any hit.",
        ("injury", "any"),
    ),
    Switch(
        "practice",
        "In the lab, the sides of a fight of at most four fighters practise against each other"
        " first.",
        (True, False),
    ),
)

PRESETS: dict[str, dict[str, Setting]] = {
    "as-written": {},
    "tempered": {"weight_cap": 4, "knockback_cap": True, "slam_mass": True},
    "third-edition": {"defence_model": "separate"},
}
