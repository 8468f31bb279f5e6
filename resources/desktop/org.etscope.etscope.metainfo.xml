<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.etscope.etscope</id>
  <name>etscope</name>
  <summary>See where an ExecuTorch model spends its time</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      A profiling inspector for ExecuTorch. It opens a program, its export record and a dump from the device,
      and shows the time of each method by operator, module and delegate, with a timeline, the memory plan
      and a comparison of two builds. It needs no Python.
    </p>
  </description>
  <launchable type="desktop-id">org.etscope.etscope.desktop</launchable>
  <provides>
    <binary>etscope</binary>
    <binary>etscope-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
