from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

# A table, since `SELECT 1` alone works in an empty database and never reads SQLite's file.
_QUESTION = "SELECT 1 FROM django_migrations LIMIT 1"


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while the database can be read, for load balancers and monitors."""
    try:
        with connection.cursor() as cursor:
            cursor.execute(_QUESTION)
            cursor.fetchall()
    except Error:
        return HttpResponse("The database doesn't answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
