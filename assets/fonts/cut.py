"""Makes the game's fonts from Inter 3.19, which Debian has in fonts-inter. It needs fonttools.

Usage: cut.py FOLDER_OF_INTER
"""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore[import-not-found]
from fontTools.ttLib import TTFont  # type: ignore[import-not-found]

LETTERS = "20-7e,a0-17f,18f,1a0-1b0,218-21b,259,2bb-2bc,384-3ce,400-45f,490-4e9,1e9e,1ea0-1ef9"
SIGNS = "2013-2014,2018-201e,2022,2026,2039-203a,20ac,2190-2193,2212,25a0-25a1,25cb,25cf"
FIRST_WIDE_DIGIT = 0xE071

for name in ("Inter-Regular.otf", "Inter-SemiBold.otf"):
    font = TTFont(Path(sys.argv[1]) / name)
    # All digits get one width, so that a changing count holds still.
    wide_digits = {digit: font.getBestCmap()[FIRST_WIDE_DIGIT + digit - ord("0")] for digit in b"0123456789"}
    for table in font["cmap"].tables:
        table.cmap.update(wide_digits)
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, desubroutinize=True))
    cutter.populate(unicodes=subset.parse_unicodes(f"{LETTERS},{SIGNS}"))
    cutter.subset(font)
    font.save(Path(__file__).with_name(name))
