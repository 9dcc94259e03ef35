"""The one palette. A colour is a letter, and a ramp is a string of them, dark to light."""

CLEAR = "."
INK = "K"

COLOURS: dict[str, int] = {
    "K": 0x07060F,
    "n": 0x0E0C22,
    "N": 0x17163A,
    "i": 0x262552,
    "s": 0x3E4470,
    "S": 0x66749E,
    "l": 0xA3B4D0,
    "W": 0xF2F8FF,
    "d": 0x124A70,
    "c": 0x1A9CC4,
    "C": 0x5CF0F5,
    "u": 0x28143F,
    "p": 0x4C2870,
    "P": 0x7D48AC,
    "v": 0xB383DC,
    "e": 0x11383C,
    "g": 0x23785A,
    "G": 0x55B85F,
    "L": 0xC4F56E,
    "b": 0x4A2230,
    "r": 0x8C4030,
    "o": 0xD0742F,
    "y": 0xFFC145,
    "Y": 0xFFF0A8,
    # Nearly grey, so that it takes the colour of a light.
    "t": 0x2A2630,
    "T": 0x57505A,
    "a": 0x6E666C,
    "A": 0x857C7E,
    # Reserved for enemy shots.
    "m": 0x6B0A3A,
    "M": 0xFF2A78,
}

IRON = "nNisS"
GUNMETAL = "NisSl"
STEEL = "isSlW"
PURPLE = "nupPv"
GREEN = "negGL"
RUST = "ubroy"
GOLD = "royYW"

DARKER = dict(zip("KnNisSlWdcCupPvegGLbroyY", "KKnNisSlNdcnupPnegGubroy", strict=True))
LIGHTER = dict(zip("KnNisSlWdcCupPvegGLbroyY", "nNisSlWWcCWpPvWgGLYroyYW", strict=True))


def rgb(colour: str) -> tuple[int, int, int]:
    value = COLOURS[colour]
    return value >> 16, value >> 8 & 255, value & 255
