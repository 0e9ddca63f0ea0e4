"""What an author says about how their post was read, and the sheet that results.

`values` are the corrections. They name lines by `anchors`, so they outlive the post's next version.
`applying` makes them, in order, over what `read_sheet` returned.
"""

from rules.importing.corrections.anchors import Source, carry
from rules.importing.corrections.applying import corrected

__all__ = ["Source", "carry", "corrected"]
