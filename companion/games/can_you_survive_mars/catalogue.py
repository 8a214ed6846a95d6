"""Everything that can be built, with its cost. Each id is also the id of its icon."""

from msgspec import Struct


class Kind(Struct, frozen=True):
    label: str
    does: str
    turns: int = 1  # to build, not counting the turn in which work starts
    material: int = 1
    seats: int = 0


BUILDINGS = {
    "greenhouse": Kind("Greenhouse", "+2 Air a round, given water", turns=3, material=2),
    "small-module": Kind("Small Module", "Holds one attachment"),
    "bay": Kind("Vehicle Bay", "Builds vehicles, launches drones", turns=3, material=2),
    "large-module": Kind("Large Module", "Living quarters", turns=3, material=2),
    "airlock": Kind("Airlock", "The way in and out", turns=0),
}
VEHICLES = {
    "buggy": Kind("Buggy", "Seats 4, in the open", seats=4),
    "large-vehicle": Kind("Large Vehicle", "Seats 2, carries an attachment", turns=2, seats=2),
}
ATTACHMENTS = {
    "treatment": Kind("Water treatment", "+1 Water a round, stores 10"),
    "solar": Kind("Solar panels", "+1 Electricity a round"),
    "wind": Kind("Wind generator", "+1 Electricity a round"),
    "harvester": Kind("CO2 harvester", "+1 Water a round, fuels Large Vehicles"),
    "drill": Kind("Drill", "Digs for Material, keeps out the cold"),
    "observatory": Kind("Observatory", "Looks for Science"),
    "comms": Kind("Comms array", "Sends Science to Earth"),
    "dome": Kind("Observation dome", "Hold from indoors"),
    "shield": Kind("Radiation shield", "Protects those inside"),
}
KINDS = BUILDINGS | VEHICLES | ATTACHMENTS

WATER_SOURCES = ("treatment", "harvester")
GENERATORS = ("solar", "wind")
LEAKY = ("large-module", "airlock")  # they make nothing, so their damage costs Air instead

RESERVES = {"air": "Air", "water": "Water", "electricity": "Electricity"}
TOKENS = {"material": "Material", "science": "Science"}
