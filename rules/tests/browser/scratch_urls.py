"""The site, a page with nothing but a rule's text field, and one that is kept for no signal."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.template import engines
from django.urls import include, path

from rules.forms.fields import RuleTextField


class ScratchForm(forms.Form):
    text = RuleTextField(label="Wording")


def scratch(request):
    context = {"heading": "Scratch", "submit": "Save", "form": ScratchForm(request.GET or None)}
    return render(request, "forms/page.html", context)


def kept_form(request):
    head = '{% block head %}{% include "packets/_offline_form.html" %}{% endblock %}'
    page = engines["django"].from_string('{% extends "base.html" %}' + head)
    return HttpResponse(page.render({}, request))


urlpatterns = [
    path("games/demo/scratch/", scratch),
    path("kept-form/", kept_form),
    path("", include("errata_site.urls")),
]
