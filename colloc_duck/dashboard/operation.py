"""The operation that starts the dashboard. It is declared here, since the API knows nothing of its skins."""

from typing import Annotated

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Option, operation
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.dashboard.app import serve


class Dashboard(Base):
    heading = "Look up"

    @operation("dashboard")
    def dashboard(
        self,
        port: Annotated[int, Option("The port on 127.0.0.1; 0 for any free one.", most=65535)] = 8765,
        *,
        browser: Annotated[bool, Option("Open it in the default browser.", flags=["--open"])] = False,
        time_limit: Annotated[int, Option("The seconds after which a page's work is stopped.", least=1)] = 60,
    ) -> None:
        """Browse sketches, examples, concordances and lists on this machine."""
        serve(self, port, browser, time_limit)
