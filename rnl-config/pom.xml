<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rnl-config</artifactId>
  <description>RNLDEF members to a lock scope</description>
  <properties>
    <module.name>dev.jobplex.rnl</module.name>
  </properties>
</project>
