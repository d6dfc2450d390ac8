"""Opens a Web Push request with http_ece and PyJWT, as a push service and a browser would."""

import base64
import json
import sys

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import load_pem_private_key


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


push = json.load(sys.stdin)
vapid = dict(part.strip().split("=", 1) for part in push["authorization"].removeprefix("vapid ").split(","))
server_key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(vapid["k"]))
claims = jwt.decode(vapid["t"], server_key, ["ES256"], audience=push["origin"], options={"require": ["exp", "sub"]})
message = http_ece.decrypt(
    decoded(push["body"]),
    private_key=load_pem_private_key(push["browserKey"].encode(), None),
    auth_secret=decoded(push["auth"]),
    version="aes128gcm",
)
json.dump({**json.loads(message), "serverKey": vapid["k"], "contact": claims["sub"]}, sys.stdout)
