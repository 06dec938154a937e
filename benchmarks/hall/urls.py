from django.http import HttpResponse
from django.urls import path

from tourney.urls import urlpatterns as real

urlpatterns = [path("bare", lambda request: HttpResponse("ok")), *real]
