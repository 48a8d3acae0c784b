#!/usr/bin/env python
from tenk_site.cli import main

if __name__ == "__main__":
    main()
