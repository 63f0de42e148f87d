<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>initiator</artifactId>
  <description>A job's path from selection to its end</description>
  <properties>
    <module.name>dev.jobplex.initiator</module.name>
    <!-- No other module is being built beside this one, so its tests take both cores. -->
    <forkCount>2</forkCount>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>jcl-parser</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>spool</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>catalog</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>glm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>programs</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
