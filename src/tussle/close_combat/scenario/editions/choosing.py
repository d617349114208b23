"""Which edition a fight is set up on."""

from tussle.close_combat.scenario.editions.fourth import FourthSetUp
from tussle.close_combat.scenario.editions.third import ThirdSetUp

SET_UPS = {each.name: each for each in (ThirdSetUp, FourthSetUp)}
