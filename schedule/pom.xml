<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>schedule</artifactId>
  <description>Schedules and calendars: their files, and when they fire</description>
  <properties>
    <module.name>dev.jobplex.schedule</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>jcl-parser</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>records</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.cronutils</groupId>
      <artifactId>cron-utils</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
  </dependencies>
</project>
