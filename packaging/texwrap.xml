<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-texwrap">
    <comment>texwrap scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="texwrap"/>
    <glob pattern="*.texwrap"/>
  </mime-type>
  <mime-type type="model/x-directx">
    <comment>DirectX mesh</comment>
    <magic><match type="string" offset="0" value="xof "/></magic>
    <glob pattern="*.x" weight="40"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY mesh</comment>
    <glob pattern="*.ply" weight="40"/>
  </mime-type>
</mime-info>
