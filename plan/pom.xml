<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>plan</artifactId>
  <description>What jobs do to data sets, the order that this needs, and how long they will take</description>
  <properties>
    <module.name>dev.jobplex.plan</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>jcl-parser</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
