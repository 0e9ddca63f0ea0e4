from django.urls import include, path

from errata_site.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("rules.urls")),
]

handler400 = "rules.views.outages.bad_request"
handler500 = "rules.views.outages.server_error"
