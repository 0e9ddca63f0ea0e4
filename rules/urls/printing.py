from django.urls import path

from rules.publishing.printing.documents import Cut
from rules.urls.nesting import under_packet
from rules.views.packets.printing import ruleset_pdf, version_pdf

urlpatterns = [
    *under_packet(
        [
            path("packet.pdf", version_pdf, {"cut": Cut.CHANGES}, name="packet-pdf"),
            path("rules.pdf", version_pdf, {"cut": Cut.RULES}, name="packet-rules-pdf"),
            path("sign.pdf", version_pdf, {"cut": Cut.SIGN}, name="packet-sign-pdf"),
        ]
    ),
    path("games/<name:game>/changes.pdf", ruleset_pdf, {"cut": Cut.CHANGES}, name="changes-pdf"),
    path("games/<name:game>/rules.pdf", ruleset_pdf, {"cut": Cut.RULES}, name="rules-pdf"),
]
