"""The site, and a page with nothing but a rule's text field."""

from django import forms
from django.shortcuts import render
from django.urls import include, path

from rules.forms.fields import RuleTextField


class ScratchForm(forms.Form):
    text = RuleTextField(label="Wording")


def scratch(request):
    context = {"heading": "Scratch", "submit": "Save", "form": ScratchForm(request.GET or None)}
    return render(request, "forms/page.html", context)


urlpatterns = [path("games/demo/scratch/", scratch), path("", include("errata_site.urls"))]
