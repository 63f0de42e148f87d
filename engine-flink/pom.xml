<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.jobplex</groupId>
    <artifactId>jobplex</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>engine-flink</artifactId>
  <description>Plays a score across machines, on Flink</description>
  <properties>
    <module.name>dev.jobplex.flink</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>osh</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.jobplex</groupId>
      <artifactId>osh</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Rows pass through TLS. As in bin/jobplex, the optimizing compiler gets only the code that it speeds up. -->
          <argLine>
            -XX:+UseSerialGC -Xmx1g -XX:Tier3InvokeNotifyFreqLog=7 -XX:Tier4InvocationThreshold=200
            -XX:Tier4MinInvocationThreshold=100 -XX:Tier4CompileThreshold=1500 -XX:Tier4BackEdgeThreshold=4000
            -XX:CompileCommand=quiet -XX:CompileCommand=MaxNodeLimit,*.*,1
            -XX:CompileCommand=MaxNodeLimit,com/sun/crypto/*.*,80000 -Dfile.encoding=UTF-8
          </argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
  <profiles>
    <!-- For bin/jobplex: gathers in target/lib the jars that only Flink needs. -->
    <profile>
      <id>launcher</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <excludeGroupIds>dev.jobplex,org.slf4j,org.jspecify</excludeGroupIds>
                  <outputDirectory>${project.build.directory}/lib</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
