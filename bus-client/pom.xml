<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>bus-client</artifactId>
  <description>The message bus's client and its protocol, on the JDK alone</description>
  <properties>
    <module.name>dev.jobplex.busclient</module.name>
  </properties>
</project>
