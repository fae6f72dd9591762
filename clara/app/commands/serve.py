import click


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="N")
@click.option("--no-worker", is_flag=True, help="Only the desk; `clara worker` runs elsewhere.")
def command(host: str, port: int, no_worker: bool) -> None:
    """Run the desk and the worker until stopped."""
    from clara.app import logs, serving, web, wiring

    def ready(port: int) -> None:
        name = f"[{host}]" if ":" in host else host
        click.echo(f"Clara is at http://{name}:{port}. `clara login ADDRESS` prints a sign-in link.")

    logs.start()
    clara = wiring.start()
    serving.serve(clara, web.create_app(clara), host, port, worker=not no_worker, ready=ready)
