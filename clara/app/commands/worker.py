import click


@click.command("worker")
def command() -> None:
    """Run the worker alone until stopped."""
    import time

    from clara.app import logs, serving, wiring

    logs.start()
    with serving.until_stopped(), serving.working(wiring.start()):
        while True:
            time.sleep(1)
