"""Every file that we can read becomes Markdown here, whatever it was saved as."""

from rules.importing.formats.conversion import convert
from rules.importing.formats.converted import Converted, Progress

__all__ = ["Converted", "Progress", "convert"]
