# From the repository's root: docker build -f deploy/Dockerfile --target cpu -t dayi:cpu .
# BASE is Debian or Ubuntu, with Python 3.11 or newer.
ARG BASE=python:3.11-slim-bookworm

FROM $BASE AS cpu
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PATH=/opt/dayi/bin:$PATH PIP_NO_CACHE_DIR=1 DAYI_HOME=/data/home XDG_CACHE_HOME=/data/cache
COPY constraints.txt /src/
RUN python3 -m venv /opt/dayi && pip install --constraint /src/constraints.txt --index-url "$TORCH_INDEX" torch
COPY . /src
RUN pip install --constraint /src/constraints.txt /src && \
    useradd --uid 10001 --home-dir /tmp dayi && install -d -o dayi -g dayi /data
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["dayi"]
CMD ["serve", "--host=0.0.0.0"]

# For the similarity service, whose index then moves to the GPU. The networks' GPUs are Triton's.
FROM cpu AS gpu
USER root
RUN pip uninstall --yes faiss-cpu && pip install faiss-gpu
USER 10001:10001

# Without --target.
FROM cpu
