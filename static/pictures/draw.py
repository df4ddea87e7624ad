"""Draws the pictures with which links unfurl. Run it after `make`, with Pillow installed.

The pictures are committed, so that neither a build nor an install needs Pillow.
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).parent
WIDTH, HEIGHT, MARGIN = 1200, 630, 90
ZOOM = 3  # Pillow draws shapes without smoothing, so they are drawn large and shrunk
PAPER, INK, MUTED, LINK = "#fbf9f4", "#1d1b18", "#5e584f", "#17508c"
# Words, ground and ink, as the badges of style.css have them.
BADGES = {
    "reject": ("Reject", "#962d1c", "#ffffff"),
    "conditional": ("Conditional", "#f8df94", "#563c00"),
    "accept": ("Accept", "#c4def8", "#0a3d73"),
    "unverdicted": ("No verdict", "#e9e5dc", "#45413b"),
    "other": ("Off the scale", "#e9e5dc", "#45413b"),
}
DERIVED = ("reject-derived", "accept-derived")


def font(face: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(HERE.parent / "fonts" / f"{face}.woff2", size * ZOOM)


def zoomed(*lengths: float) -> list[float]:
    return [length * ZOOM for length in lengths]


def write(pen: ImageDraw.ImageDraw, y: float, text: str, face: str, size: int, ink: str) -> None:
    """Centred, as some programs crop the sides."""
    pen.text((WIDTH / 2 * ZOOM, y * ZOOM), text, ink, font(face, size), anchor="ms")


def mark(pen: ImageDraw.ImageDraw, name: str, x: float, y: float, size: float, ink: str) -> None:
    box, stroke = zoomed(x, y, x + size, y + size), round(size / 8 * ZOOM)
    if name == "reject":
        near, far = size * 0.1, size * 0.9
        pen.line(zoomed(x + near, y + near, x + far, y + far), ink, round(stroke * 1.5))
        pen.line(zoomed(x + near, y + far, x + far, y + near), ink, round(stroke * 1.5))
        return
    pen.ellipse(box, ink if name == "accept" else None, ink, stroke)
    if name == "conditional":
        pen.pieslice(box, 90, 270, ink)


def badge(pen: ImageDraw.ImageDraw, name: str, middle: float) -> None:
    words, ground, ink = BADGES[name]
    face, size, gap, padding = font("serif-semibold", 108), 72, 34, 52
    width = size + gap + face.getlength(words) / ZOOM
    left = (WIDTH - width) / 2
    box = zoomed(left - padding, middle - 88, left + width + padding, middle + 88)
    pen.rounded_rectangle(box, 14 * ZOOM, ground)
    mark(pen, name, left, middle - size / 2, size, ink)
    pen.text(((left + size + gap) * ZOOM, (middle + 36) * ZOOM), words, ink, face, anchor="ls")


def draw(name: str) -> None:
    picture = Image.new("RGB", (WIDTH * ZOOM, HEIGHT * ZOOM), PAPER)
    pen = ImageDraw.Draw(picture)
    for y in (56, 65, HEIGHT - 68, HEIGHT - 59):
        pen.rectangle(zoomed(MARGIN, y, WIDTH - MARGIN, y + 3), INK)
    if name in BADGES:
        write(pen, 178, "Machine verdict", "serif-semibold", 76, INK)
        badge(pen, name, 320)
    elif name in DERIVED:
        write(pen, 158, "Machine verdict", "serif-semibold", 68, INK)
        badge(pen, name.removesuffix("-derived"), 278)
        write(pen, 435, "Derived from the score", "serif-semibold", 56, INK)
    elif name == "set-aside":
        write(pen, 178, "Machine verdict", "serif-semibold", 76, MUTED)
        write(pen, 315, "Set aside", "serif-semibold", 124, LINK)
        write(pen, 405, "by the editor", "serif-semibold", 76, LINK)
    else:
        write(pen, 222, "Machine reviews", "serif-semibold", 116, INK)
        write(pen, 315, "of research papers", "serif", 76, INK)
        for place, verdict in enumerate(("reject", "conditional", "accept")):
            _, ground, ink = BADGES[verdict]
            x = WIDTH / 2 - 122 + 88 * place
            pen.rounded_rectangle(zoomed(x, 365, x + 68, 433), 8 * ZOOM, ground)
            mark(pen, verdict, x + 16, 381, 36, ink)
    write(
        pen, 505, "Written by a language model. Not human peer review.", "serif-italic", 42, MUTED
    )
    picture.reduce(ZOOM).quantize(64).save(HERE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    for picture_name in ("site", "set-aside", *BADGES, *DERIVED):
        draw(picture_name)
