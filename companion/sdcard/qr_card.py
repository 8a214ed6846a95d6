"""A page to print and stand on the table, with the QR code that phones join by."""

import segno

from companion.machine.address import joining_url
from companion.sdcard.note import Joining

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Join the table</title>
<style>
  main {{ width: 90mm; margin: 10mm auto; padding: 6mm; border: 1px dashed #777; font: 12pt/1.4 sans-serif;
         text-align: center; overflow-wrap: anywhere; }}
  h1, p {{ margin: 2mm 0; }}
  svg {{ width: 70mm; }}
  strong {{ font: bold 16pt monospace; }}
</style>
<main>
  <h1>Join the table</h1>
  <p>Get on the table's Wi-Fi, then scan this.</p>
  {qr_code}
  <p>Or open<br><strong>{address}</strong><br>and type the code<br><strong>{code}</strong></p>
  <p>If your phone can't find that address, scan the QR code on a phone that has joined.</p>
</main>
</html>
"""


def qr_card(joining: Joining) -> str:
    qr_code = segno.make_qr(joining_url(*joining)).svg_inline(omitsize=True, light="white", title="QR code")
    return _PAGE.format(qr_code=qr_code, address=joining.address, code=joining.code)
