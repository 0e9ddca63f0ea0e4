from django.urls import path

from rules.urls.nesting import under_packet
from rules.views.packets import scoring

urlpatterns = [
    path("packets/<name:code>/scoring/", scoring.edit, name="packet-scoring"),
    path(
        "packets/<name:code>/preview/score/",
        scoring.calculator_preview,
        name="packet-preview-score",
    ),
    *under_packet([path("score/", scoring.calculator, name="packet-score")]),
]
