<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>jobplex-junit</artifactId>
  <description>A JUnit extension that runs JCL on an embedded member</description>
  <properties>
    <module.name>dev.jobplex.junit</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>member</artifactId>
      <version>${project.version}</version>
      <!-- The logging backend is the user's choice. -->
      <exclusions>
        <exclusion>
          <groupId>ch.qos.logback</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Else the user's Maven takes the older one of a library. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
