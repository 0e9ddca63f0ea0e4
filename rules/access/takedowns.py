"""What is taken down is hidden from everyone, its owners and the administrators too.

The other modules' conditions include these, so a query needs one only if it starts from none.
"""

from django.db.models import Q

from rules.models import Takedown

DOWN_BOOKS = Takedown.objects.exclude(book=None).values("book")
DOWN_EDITIONS = Takedown.objects.exclude(edition=None).values("edition")
DOWN_SHEETS = Takedown.sheets.through.objects.values("sheet")
DOWN_ENTRIES = Takedown.entries.through.objects.values("errataentry")
DOWN_PACKETS = Takedown.objects.exclude(packet=None).values("packet")
DOWN_PICTURES = Takedown.objects.exclude(picture=None).values("picture")

STANDING_EDITIONS = ~Q(pk__in=DOWN_EDITIONS) & ~Q(book__in=DOWN_BOOKS)
STANDING_SHEETS = ~Q(pk__in=DOWN_SHEETS)
STANDING_ENTRIES = ~Q(sheet__in=DOWN_SHEETS) & ~Q(pk__in=DOWN_ENTRIES)
STANDING_PACKETS = ~Q(pk__in=DOWN_PACKETS)
STANDING_VERSIONS = ~Q(packet__in=DOWN_PACKETS)
STANDING_PICTURES = ~Q(pk__in=DOWN_PICTURES)
