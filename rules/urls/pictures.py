from django.urls import path

from rules.views import icons, uploads

urlpatterns = [
    path("new/picture/", uploads.upload, name="picture-new"),
    path("games/<name:game>/icons/", icons.icons, name="icons"),
    path("games/<name:game>/icons/choices/", icons.choices, name="icon-choices"),
    path("games/<name:game>/icons/<number:number>/", icons.edit, name="icon-edit"),
    path("games/<name:game>/icons/<number:number>/remove/", icons.remove, name="icon-remove"),
]
