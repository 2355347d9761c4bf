from dayi_runtime.errors import invalid


def decode(name: str, content: bytes) -> str:
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content), prefer_superset=True)["encoding"]
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        raise invalid(f"{name}: The file is not text, or mixes encodings. Save it again as UTF-8.") from error
