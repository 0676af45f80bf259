"""Serves moto's AWS services on a free loopback port, and prints its URL."""

import logging
import threading

from moto.server import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server


def main() -> None:
    moto = DomainDispatcherApplication(create_backend_app)
    lock = threading.Lock()

    # moto checks a condition and then writes, with no lock between. DynamoDB does both as one step.
    def one_at_a_time(environ, start_response):
        with lock:
            return list(moto(environ, start_response))

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, one_at_a_time, threaded=True)
    print(f"http://127.0.0.1:{server.port}", flush=True)
    server.serve_forever()


main()
