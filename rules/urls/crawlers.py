from django.urls import path

from rules.views import crawlers

# At the root, since a sitemap may list only what is below its own folder.
urlpatterns = [
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("sitemap-<slug:route>-<number:page>.xml", crawlers.sitemap_part, name="sitemap-part"),
]
