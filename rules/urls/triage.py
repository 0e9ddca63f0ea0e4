from django.urls import path

from rules.views.triage import attaching, deciding, packets, sheets

CHANGE = "games/<name:game>/entries/<name:slug>/changes/<number:change>/"
urlpatterns = [
    path("games/<name:game>/sheets/<name:slug>/triage/", sheets.report, name="sheet-triage"),
    path("games/<name:game>/now-official/", deciding.confirm, name="triage-confirm"),
    path(f"{CHANGE}decide/", deciding.decide, name="triage-decide"),
    path(f"{CHANGE}attach/", attaching.attach, name="triage-attach"),
    path("packets/<name:code>/edition/", packets.edition, name="packet-edition"),
]
