"""Serves what MkDocs built, precompressed."""

import os

from whitenoise import WhiteNoise

application = WhiteNoise(None, root=f"{os.environ['PEER_FOLDER']}/site", index_file=True)
