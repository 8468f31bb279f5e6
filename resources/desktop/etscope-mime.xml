<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-executorch-dump">
    <comment>ExecuTorch profiling dump</comment>
    <glob pattern="*.etdp"/>
    <glob pattern="*.etdump"/>
    <magic><match type="string" offset="8" value="ED00"/></magic>
  </mime-type>
  <mime-type type="application/x-executorch-program">
    <comment>ExecuTorch program</comment>
    <glob pattern="*.pte"/>
    <glob pattern="*.bpte"/>
    <magic>
      <match type="string" offset="4" value="ET12"/>
      <match type="string" offset="4" value="BP08"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-executorch-record">
    <comment>ExecuTorch export record</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.etrecord"/>
    <glob pattern="etrecord.bin" weight="60"/>
  </mime-type>
  <mime-type type="application/x-etscope-session">
    <comment>etscope session</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.etscope"/>
  </mime-type>
</mime-info>
