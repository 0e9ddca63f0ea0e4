from django.urls import path

from rules.urls.nesting import under_packet
from rules.views.offline import downloads, workers

urlpatterns = [
    path("packet-worker.js", workers.packet_worker, name="packet-worker"),
    path("form-worker.js", workers.form_worker, name="form-worker"),
    path("p/<name:code>/manifest.json", workers.manifest, name="packet-manifest"),
    path("games/<name:game>/rules.html", downloads.ruleset_download, name="ruleset-file"),
    *under_packet(
        [
            path("offline.json", downloads.check, name="packet-check"),
            path("bundle.json", downloads.bundle, name="packet-bundle"),
            path("packet.html", downloads.packet_download, name="packet-file"),
        ]
    ),
]
