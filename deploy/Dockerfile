# From the repository's root: docker build -f deploy/Dockerfile --target cpu -t dayi:cpu .
# BASE is Debian or Ubuntu, with Python 3.14.
ARG BASE=python:3.14-slim-trixie

FROM $BASE AS cpu
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ARG UV_COMPILE_BYTECODE=1
ENV VIRTUAL_ENV=/opt/dayi PATH=/opt/dayi/bin:$PATH UV_CACHE_DIR=/var/cache/uv UV_LINK_MODE=copy \
    DAYI_HOME=/data/home XDG_CACHE_HOME=/data/cache
COPY constraints.txt /src/
RUN --mount=type=cache,target=/var/cache/uv python3 -m venv /opt/dayi && pip install --no-cache-dir uv && \
    uv pip install --constraint /src/constraints.txt --default-index "$TORCH_INDEX" torch
COPY . /src
RUN --mount=type=cache,target=/var/cache/uv uv pip install --constraint /src/constraints.txt /src && \
    useradd --uid 10001 --home-dir /tmp dayi && install -d -o dayi -g dayi /data
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["dayi"]
CMD ["serve", "--host=0.0.0.0"]

# For the similarity service, whose index then moves to the GPU. The networks' GPUs are Triton's.
FROM cpu AS gpu
USER root
RUN --mount=type=cache,target=/var/cache/uv uv pip uninstall faiss-cpu && uv pip install faiss-gpu
USER 10001:10001

# Without --target.
FROM cpu
