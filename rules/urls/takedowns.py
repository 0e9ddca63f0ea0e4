from django.urls import path

from rules.views.takedowns import pages

urlpatterns = [
    path("takedowns/", pages.listing, name="takedowns"),
    path("takedowns/<number:number>/", pages.detail, name="takedown"),
    path("takedowns/new/<name:kind>/<name:key>/", pages.new, name="takedown-new"),
]
