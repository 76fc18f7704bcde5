<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>clockbench</groupId>
    <artifactId>clockbench-parent</artifactId>
    <version>1.3.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>
  <artifactId>clockbench-gate</artifactId>
  <packaging>pom</packaging>
  <name>clockbench gate</name>
  <description>What mvn verify -Pgate runs. It is a module because it must come after the plugin that it uses.</description>

  <properties>
    <checkout>${project.basedir}/../../..</checkout>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>clockbench</groupId>
        <artifactId>clockbench-maven-plugin</artifactId>
        <version>${project.version}</version>
        <configuration>
          <outputDirectory>${checkout}/target/clockbench</outputDirectory>
        </configuration>
        <executions>
          <execution><goals><goal>check</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
