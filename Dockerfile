FROM python:3.15-slim

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1 TOURNEY_DATA_DIR=/data

WORKDIR /source
COPY requirements.txt .
RUN pip install --no-deps --require-hashes -r requirements.txt
COPY . .
RUN pip install --no-deps --no-build-isolation .

RUN useradd --system tourney && install --directory --owner=tourney --mode=700 /data
USER tourney
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["tourney", "up", "--host", "0.0.0.0"]
