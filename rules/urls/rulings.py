from django.urls import path

from rules.views.packets import rulings

urlpatterns = [path("packets/<name:code>/ruling/", rulings.ruling, name="packet-ruling")]
