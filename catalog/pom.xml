<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>catalog</artifactId>
  <description>Data sets</description>
  <properties>
    <module.name>dev.jobplex.catalog</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>records</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>store</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
