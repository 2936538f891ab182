# Untried: it has never been built. From the checkout: docker build -f deploy/Dockerfile -t guidepost .

FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/guidepost UV_PYTHON_DOWNLOADS=never \
    uv sync --frozen --no-dev --no-editable --extra postgres --compile-bytecode

FROM python:3.13-slim
COPY --from=build /opt/guidepost /opt/guidepost
RUN useradd --system --uid 900 --home-dir /data guidepost && install -d -o guidepost -m 700 /data
USER guidepost
ENV PATH=/opt/guidepost/bin:$PATH GUIDEPOST_DATA=/data
# No phone can reach the container's own address, so links must not name it. For a home network, give the
# host's: docker run -p 8000:8000 -v guidepost:/data -e GUIDEPOST_LAN_ORIGIN=http://192.168.1.20:8000 guidepost
ENV GUIDEPOST_LAN_ORIGIN=""
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["guidepost"]
CMD ["serve", "--lan"]
