"""How MyST-NB renders the book's own kinds of cell output: figures, ledger rows, solutions."""

from dataclasses import replace
from typing import Any

from docutils import nodes
from myst_nb.core.render import MimeData, MimeRenderPlugin, NbElementRenderer

from werewolf_core.publishing.figures import FIGURE_MIME
from werewolf_core.publishing.ledger import LEDGER_MIME
from werewolf_core.publishing.play import embed
from werewolf_core.publishing.text import FOLD


class BookOutputs(MimeRenderPlugin):
    """Found by MyST-NB through an entry point in ``pyproject.toml``."""

    mime_priority_overrides = (("*", FIGURE_MIME, 1), ("*", LEDGER_MIME, 1))

    @staticmethod
    def handle_mime(
        renderer: NbElementRenderer, data: MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        if data.mime_type == FIGURE_MIME:
            return [_figure(renderer, data)]
        if data.mime_type == LEDGER_MIME:
            return [_ledger_line(renderer, data)]
        if "caption_of" in data.output_metadata:  # for Jupyter; the figure has it already
            return []
        if data.mime_type == "text/markdown" and data.string.startswith(FOLD[0]):
            inside = data.string.removeprefix(FOLD[0]).removesuffix(FOLD[1])  # the cell is folded
            return renderer.render_markdown(replace(data, content=inside))
        return None


def _markdown(renderer: NbElementRenderer, text: str, data: MimeData) -> list[nodes.Element]:
    source = MimeData("text/markdown", text, line=data.line)
    return renderer.render_markdown_inline(source)


def _figure(renderer: NbElementRenderer, data: MimeData) -> nodes.Element:
    about: Any = data.content
    page: Any = renderer.renderer
    bundle = page.nb_client.notebook.cells[data.cell_index].outputs[data.output_index].data
    mime = "image/png" if page.sphinx_env.app.builder.format == "latex" else "image/svg+xml"
    (image,) = renderer.render_image(MimeData(mime, bundle[mime], line=data.line))
    image["alt"] = about["alt"]
    caption = nodes.caption("", "", *_markdown(renderer, about["caption"], data))
    figure = nodes.figure("", image, caption, ids=[about["name"]], align="center")
    if not about["play"]:
        return figure
    return nodes.container("", nodes.raw("", embed(about["play"]), format="html"), figure)


def _ledger_line(renderer: NbElementRenderer, data: MimeData) -> nodes.Element:
    content: Any = data.content
    line = nodes.paragraph("", "", *_markdown(renderer, content["line"], data))
    block = nodes.container("", classes=["ledger-line"])
    for row in content["rows"]:
        name = f"ledger-{row['item']}"
        anchor = nodes.inline(ids=[name], names=[name])
        renderer.renderer.document.note_explicit_target(anchor)
        line.insert(0, anchor)
    block += line
    return block
