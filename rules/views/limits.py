"""How much one account may add to the site. Anyone can sign up, so none of it is unlimited."""

import datetime

from rules.actions.allowances import Allowance

_HOUR = datetime.timedelta(hours=1)

# Groups, games, books, sheets and packets.
STARTING = Allowance("starting", 120, _HOUR)
ENTRIES = Allowance("entries", 600, _HOUR)
PICTURES = Allowance("pictures", 300, _HOUR)
# Each change of address sends an e-mail to wherever it names.
ACCOUNT_DETAILS = Allowance("account details", 20, _HOUR)
