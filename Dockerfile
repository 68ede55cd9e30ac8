FROM python:3.12-slim

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1
# The default build of PyTorch brings several gigabytes of CUDA.
RUN pip install torch --index-url https://download.pytorch.org/whl/cpu

COPY pyproject.toml README.md /src/
COPY bootstrap /src/bootstrap
COPY workers /src/workers
RUN pip install "/src[opensearch]" && python -m spacy download en_core_web_sm && rm -r /src

RUN useradd --create-home --uid 10001 anchorline && install -d -o anchorline /data /models
USER 10001
ENV ANCHORLINE_HOME=/data HF_HOME=/models
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["anchorline"]
CMD ["serve", "--host", "0.0.0.0"]
