"""The site's real settings, pointed at a throwaway data folder."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="errata-test-")
os.environ["ERRATA_DATA"] = _data.name

from errata_site.settings import *  # noqa: E402, F403
