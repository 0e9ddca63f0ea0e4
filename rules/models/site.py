from django.db import models


class SiteFlag(models.Model):
    """Something that happens once in a site's life has happened, such as loading the demo."""

    name = models.CharField(max_length=50, primary_key=True)
    raised_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
