<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>bus</artifactId>
  <description>The message bus's routing server</description>
  <properties>
    <module.name>dev.jobplex.bus</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>bus-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>net</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
      <!-- The version that ZooKeeper brings. -->
      <version>4.1.137.Final</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
