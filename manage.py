#!/usr/bin/env python
from errata_site.cli import main

if __name__ == "__main__":
    main()
