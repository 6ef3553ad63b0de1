"""Sets up s3fs from a table's storage options."""

import asyncio
import io
from typing import Any

from aiobotocore.credentials import AioCredentials
from aiobotocore.session import AioSession
from botocore.credentials import ReadOnlyCredentials
from botocore.loaders import create_loader
from s3fs import S3FileSystem

from pytarn.concurrency import REMOTE_THREADS
from pytarn.lease import Lease
from pytarn.options import Options, flag

_PREFIXES = ("hadoop.fs.s3a.", "fs.s3a.", "s3a.", "s3.")
"""The later one wins."""
_ENCRYPTIONS = {"AES256": "AES256", "SSE-S3": "AES256", "SSE-KMS": "aws:kms", "DSSE-KMS": "aws:kms:dsse"}
_SMALL_BODY_BYTES = 64 << 10
_LOADER = create_loader()
"""Holds the description of S3's API, which each table's session would otherwise parse again."""


def connect(lease: Lease) -> S3FileSystem:
    settings = _settings(lease.own_options) | _settings(lease.vended())
    if "s3.assumed.role.arn" in settings:
        raise ValueError(
            "Tarn does not support the option 's3.assumed.role.arn'."
            " Name the role in an AWS profile, and set AWS_PROFILE."
        )
    config: dict[str, object] = {"max_pool_connections": REMOTE_THREADS}
    if flag(settings, "s3.path.style.access"):
        config["s3"] = {"addressing_style": "path"}
    return _LiteralFileSystem(
        session=_Session(lease),
        endpoint_url=_endpoint(settings),
        client_kwargs={"region_name": settings.get("s3.region") or settings.get("s3.endpoint.region")},
        config_kwargs=config,
        s3_additional_kwargs=_encryption(settings),
        use_listings_cache=False,
        skip_instance_cache=True,
    )


class _LiteralFileSystem(S3FileSystem):  # type: ignore[misc]
    def split_path(self, path: str) -> tuple[str, str, None]:
        """s3fs would cut a name short at `?versionId=`, and so reach another file."""
        bucket, _, key = path.partition("/")
        return bucket, key, None


class _Session(AioSession):  # type: ignore[misc]
    def __init__(self, lease: Lease) -> None:
        super().__init__()
        self.register_component("data_loader", _LOADER)
        self.get_component("event_emitter").register_last("before-call.s3", _send_small_body_at_once)
        keys = _keys(lease.vended(), lease.own_options)
        self._leased = _LeasedCredentials(lease, keys) if keys else None

    async def get_credentials(self) -> Any:
        return self._leased or await super().get_credentials()


def _send_small_body_at_once(params: dict[str, Any], **unused: object) -> None:
    """botocore waits for `100 Continue` before any body, which costs a small write a second round trip."""
    body = params["body"]
    if isinstance(body, io.BytesIO) and len(body.getvalue()) <= _SMALL_BODY_BYTES:
        params["headers"].pop("Expect", None)


class _LeasedCredentials(AioCredentials):  # type: ignore[misc]
    """Asked as each request is signed, so open files and uploads move on to new credentials."""

    def __init__(self, lease: Lease, keys: ReadOnlyCredentials) -> None:
        super().__init__(keys.access_key, keys.secret_key, keys.token)
        self._lease = lease
        self._vended = lease.vended()
        self._keys = keys

    async def get_frozen_credentials(self) -> ReadOnlyCredentials:
        # All of fsspec's I/O shares one event loop, which must not wait for the catalog.
        vended = await asyncio.to_thread(self._lease.vended) if self._lease.is_due else self._lease.vended()
        if vended is not self._vended:
            self._keys = _keys(vended, self._lease.own_options) or self._keys
            self._vended = vended
        return self._keys


def _settings(options: Options) -> dict[str, str]:
    return {
        "s3." + key[len(prefix) :].replace("-", "."): text.strip()
        for prefix in _PREFIXES
        for key, text in options.items()
        if key.startswith(prefix) and text.strip()
    }


def _keys(*sources: Options) -> ReadOnlyCredentials | None:
    """The first set of credentials. Parts of two are never mixed."""
    for settings in map(_settings, sources):
        access, secret = settings.get("s3.access.key"), settings.get("s3.secret.key")
        token = settings.get("s3.session.token") or settings.get("s3.security.token")
        # The HTTP client would quote a header that it refuses.
        if access and secret and f"{access}{token}".isprintable():
            return ReadOnlyCredentials(access, secret, token)
        if access or secret or token:
            raise ValueError("Set both 's3.access-key' and 's3.secret-key', on one line each, or no S3 credentials.")
    return None


def _endpoint(settings: Options) -> str | None:
    endpoint = settings.get("s3.endpoint")
    if endpoint is None:
        return None
    if "@" in endpoint:
        raise ValueError("The option 's3.endpoint' takes an address such as https://host:9000, without credentials.")
    scheme = "https://" if flag(settings, "s3.connection.ssl.enabled", default=True) else "http://"
    return endpoint if "://" in endpoint else scheme + endpoint


def _encryption(settings: Options) -> dict[str, str]:
    name = settings.get("s3.encryption.algorithm") or settings.get("s3.server.side.encryption.algorithm")
    if name is None:
        return {}
    algorithm = _ENCRYPTIONS.get(name.upper())
    if algorithm is None:
        raise ValueError("Tarn does not support this 's3.encryption.algorithm'. Use AES256, SSE-KMS or DSSE-KMS.")
    key = settings.get("s3.encryption.key") or settings.get("s3.server.side.encryption.key")
    return {"ServerSideEncryption": algorithm} | ({"SSEKMSKeyId": key} if key and algorithm != "AES256" else {})
