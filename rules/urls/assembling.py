from django.urls import path

from rules.views.packets.assembling import home

urlpatterns = [
    path("packets/<name:code>/", home.home, name="packet-edit"),
]
