#!/bin/bash
# Saves one 21 x 16 picture in many ways, with ImageMagick and Pillow. Its cells of 8 x 8 pixels are red, green
# and blue above yellow, black and white. In the files named alpha_*, the green cell has an alpha of 128.
set -euo pipefail
cd "$(dirname "$0")"

save() {
    local green=lime
    [[ ${*: -1} == *alpha_* ]] && green='#00FF0080'
    convert -size 8x8 \( xc:red "xc:$green" xc:blue +append \) \( xc:yellow xc:black xc:white +append \) \
        -append -crop 21x16+0+0 +repage -depth 8 -strip "$@"
}

save -type TrueColor BMP3:rgb24.bmp
save -type Palette -compress none BMP3:palette.bmp
save -type Palette -compress RLE BMP3:runs.bmp
save -type Palette BMP2:os2.bmp
save -type TrueColor -define bmp:subtype=RGB565 rgb565.bmp
save -type TrueColorAlpha alpha_v5.bmp
save binary.ppm
save -depth 16 deep.ppm
save -compress none text.ppm
save alpha_rgba.pam
save PNG8:palette.png
save -interlace PNG PNG48:deep_interlaced.png
save PNG32:alpha_rgba.png
save -type TrueColor -orient TopLeft top_down.tga
save -type Palette -orient TopLeft -compress RLE palette_runs.tga
save -quality 100 -sampling-factor 1x1 baseline.jpg
save -quality 100 -sampling-factor 1x1 -interlace JPEG progressive.jpg
save -quality 100 -sampling-factor 1x1 -colorspace CMYK inks.jpg
save -type TrueColor -compress LZW -define tiff:rows-per-strip=5 -define tiff:endian=msb strips.tif
save -type TrueColorAlpha -compress Zip -define tiff:tile-geometry=16x16 TIFF64:alpha_big_tiles.tif
save -type TrueColorAlpha -compress Zip -depth 16 -interlace plane alpha_deep_planes.tif
save -type TrueColor -compress Zip -depth 32 -define quantum:format=floating-point floats.tif
save -type Palette -compress RLE palette.tif
save -colorspace CMYK -compress Zip inks.tif
save -interlace GIF interlaced.gif
save -type TrueColor -compress RLE runs.psd
save -type TrueColor -compress RLE -depth 16 PSB:deep_runs.psb
save -type Palette -compress RLE palette.psd
save -colorspace CMYK -compress RLE inks.psd
save runs.hdr

/usr/bin/python3 - <<'PYTHON'
from PIL import Image
Image.open("alpha_rgba.png").save("alpha_runs.tga", compression="tga_rle")
exif = Image.Exif()
exif[0x0112] = 6
Image.open("binary.ppm").rotate(90, expand=True).save("turned.jpg", quality=100, subsampling=0, exif=exif)
Image.open("alpha_rgba.png").save("alpha_lossless.webp", lossless=True)
Image.open("alpha_rgba.png").save("alpha_lossy.webp", quality=100)
Image.open("binary.ppm").rotate(90, expand=True).save("turned.webp", lossless=True, exif=exif)
for name in ("moving.webp", "moving.gif"):
    Image.open("binary.ppm").save(name, save_all=True, lossless=True, append_images=[Image.new("RGB", (21, 16))])
PYTHON

for format in png jpg tif bmp psd; do
    convert -size 6x3 xc:red -strip -units PixelsPerInch -density 300 -define png:include-chunk=pHYs \
        "../resolution/300dpi.$format"
done
